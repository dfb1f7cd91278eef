"""A comparison as people read it: tables for the terminal, and one page with plots."""
