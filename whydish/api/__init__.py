"""The Python API is a thin skin of DataFrames over the application and its sessions."""
