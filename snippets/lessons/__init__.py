"""A module for each page of docs/, with its numbers, tables and figures."""
