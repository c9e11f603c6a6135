"""The layouts that the importer knows. The first that recognises a header reads the file."""

from catalog.importing.formats import google, sheet, shopify, woocommerce

FORMATS = {"shopify": shopify.FORMAT, "woocommerce": woocommerce.FORMAT, "google": google.FORMAT, "sheet": sheet.FORMAT}
