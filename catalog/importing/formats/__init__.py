"""The layouts that the importer knows. The first that recognises a header reads the file."""

from catalog.importing.formats import sheet

FORMATS = {"sheet": sheet.FORMAT}
