"""The papers' methods, evaluation, training and fitting. It plugs into the product, which never imports it."""
