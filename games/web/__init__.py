"""What every view shares: decorators, panels, the visitor, paging, downloads and the admin's tools."""
