"""This release's version. The build reads it from here, and peers send it in their handshake."""

RELEASE = "0.2.0"
