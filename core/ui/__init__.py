"""Shared widgets and caches; the only part of core that imports Streamlit."""
