"""Rows and columns: TSV, CSV and Excel workbooks."""
