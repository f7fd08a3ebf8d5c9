// What the two languages share.
//
// ID is the one rule for names, and no word is reserved: the lexer (src/language/syntax/lexer.ts) makes every keyword
// a kind of ID, so a new keyword never takes a name from a user.

hidden terminal WS: /\s+/;
hidden terminal ML_COMMENT: /\/\*[\s\S]*?\*\//;
hidden terminal SL_COMMENT: /\/\/[^\n\r]*/;

terminal STRING: /"[^"\\]*(?:\\[\s\S][^"\\]*)*"/;
terminal INT returns number: /[0-9]+/;
