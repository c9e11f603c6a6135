from catalog.admin import imports, phrases, products, taxonomy

__all__ = ["imports", "phrases", "products", "taxonomy"]
