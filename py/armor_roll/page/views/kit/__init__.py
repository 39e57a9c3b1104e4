"""What every view is built from: markup, fields, forms and the strip."""
