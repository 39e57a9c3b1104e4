"""A Cepheus fight: sheets, conditions, initiative and reactions."""
