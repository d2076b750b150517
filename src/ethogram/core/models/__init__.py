"""Clients for model servers, behind one `Caller` that stores, retries and paces calls."""
