"""Laws, fitting, intervals, domain and storage."""
