"""The values that callers give to a table and get from it: plans, views and listings."""
