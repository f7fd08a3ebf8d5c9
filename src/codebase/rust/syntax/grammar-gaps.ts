import type { GrammarGap } from "../../tree-sitter.js";

const typeArguments = "<(?:->|[^<>;]|<(?:->|[^<>;]|<(?:->|[^<>;])*>)*>)*(?<!-)>";
const itemStart = String.raw`(?:pub|fn|mod|use|impl|struct|enum|union|const|static|type|trait|async|unsafe|extern)\b`;

/** Stable Rust that tree-sitter-rust 0.24 rejects. */
export const grammarGaps: readonly GrammarGap[] = [
  // Words that are keywords in one place only, used as names: `&raw`, `try!(…)`, `gen`, `str![…]`
  [/\braw\b(?!\s+(?:const|mut)\b)|\btry\b(?!\s*\{)|\bgen\b|\b(?:default|union)\b(?!\s+\w)/g, "name"],
  [/\b(?:str|bool|char|[iuf]\d+|[iu]size)(?=!\s*[([{])/g, "name"],
  // `unsafe extern {}`, `safe fn`, `unsafe static`, `default type`
  [/\bunsafe(?=\s+(?:static\b|extern\s*(?:"[^"]*"\s*)?\{))|\bsafe(?=\s+(?:fn|static)\b)/g, ""],
  [/\bdefault(?=\s+(?:type|const|impl)\b)|\bauto(?=\s+trait\b)|\basync(?=\s+Fn)/g, ""],
  // `n as u8 <= 9`, where it expects type arguments
  [/<<=/g, "="],
  [/<=/g, "!="],
  // `..=end` as an expression
  [/\.\.=/g, ".."],
  // `Pair { a, .. } = pair`
  [/\.\.(?<=[{,]\s*\.\.)(?=\s*\})/g, ""],
  // `Pair { 1: b }` as a pattern
  [/\b\d+(?<=[{,]\s*\d+)(?=\s*:[^:])/g, "name"],
  // `Offset<-1>`, `Empty<>`
  [/-(?<=[<,]\s*-)(?=\s*\d)|(?:::)?<\s*>/g, ""],
  // `Vec::<u8>` as a type
  [new RegExp(String.raw`(?<=>)(?!\s*(?:::|\())(?<=::\s*${typeArguments})`, "g"), "::name"],
  // `struct Unit where …;`
  [/(?=where\b[^{;]*;)(?<=\bstruct\s+\w+\s*(?:<[^{;(]*>\s*)?)\b/g, "()"],
  // `where (): T`, `where dyn A: B`, `where fn(): T`
  [/(?=(?:\(\s*\)|dyn\b|fn\s*\()[^;{=]*?(?<!:):(?!:))(?<=\bwhere\s+|\bwhere\b[^;{]*,\s*)/g, "&"],
  // `T: Copy +`, `T:,`
  [/\+(?=\s*(?:[>,;)=]|where\b))|\+(?=\s*\{)(?<=(?:\b[A-Z]\w*|'\w+|>)\s*\+)/g, ""],
  [/(?<=[^:]:)(?=\s*(?:[,>;]|where\b))|(?<=:)(?=\s*\{)(?<=\b(?:trait|where)\b[^;{]*)/g, " name"],
  // `dyn 'a + Send`
  [/(?=')(?<=\bdyn\s+)/g, "name + "],
  // Any token in a macro, and `$` where it is not a variable's
  [/~|\$(?!crate\b)/g, "#"],
  [/\bmacro_rules\s+!/g, "macro_rules!"],
  // `"\u{1_F600}"`
  [/\\u\{[\da-f]*_[\da-f_]*\}/gi, "x"],
  // `match a { #![allow(…)] }`
  [/#!\[(?:allow|expect|warn|deny)\b[^\]]*\]/g, ""],
  // Attributes in patterns, in tuples and on the parameters of closures
  [
    new RegExp(
      String.raw`#(?<=[,(|{\]]\s*#)\[(?:cfg|cfg_attr|allow|expect|warn|deny)\b[^\]]*\](?!\s*(?:#\[[^\]]*\]\s*)*${itemStart})`,
      "g",
    ),
    "",
  ],
];
