"""What a host needs to open the site to the public: screened names, reports and an overview."""
