package bookshop;

/** A row of the books table. */
record Book(long id, String title, int priceCents, boolean onSale) {}
