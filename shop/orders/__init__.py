"""An order from its placing to its end: stock, statuses, mail and pages."""
