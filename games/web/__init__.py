"""What every view shares: the visitor, refusals, paging, QR codes and the admin's tools."""
