"""Questions in rows and columns: what CSV, TSV and workbooks have in common."""
