const words = (text: string): ReadonlySet<string> => new Set(text.split(/\s+/));

export const primitives: ReadonlySet<string> = words(
  "bool char f16 f32 f64 f128 i8 i16 i32 i64 i128 isize str u8 u16 u32 u64 u128 usize",
);

/** Crates that need no entry in `Cargo.toml`. */
export const builtInCrates: ReadonlySet<string> = words("alloc core proc_macro std");

export const builtInDerives: ReadonlySet<string> = words("Clone Copy Debug Default Eq Hash Ord PartialEq PartialOrd");

/** Names that are in scope everywhere. */
export const prelude: ReadonlySet<string> = words(
  `AsMut AsRef AsyncFn AsyncFnMut AsyncFnOnce Box Clone Copy Default DoubleEndedIterator Drop Eq Err ExactSizeIterator
  Extend Fn FnMut FnOnce From FromIterator Future Into IntoFuture IntoIterator Iterator None Ok Option Ord PartialEq
  PartialOrd Result Send Sized Some String Sync ToOwned ToString TryFrom TryInto Unpin Vec align_of align_of_val drop
  size_of size_of_val`,
);

/** The macros that every crate has. */
export const builtInMacros: ReadonlySet<string> = words(
  `assert assert_eq assert_ne cfg column compile_error concat dbg debug_assert debug_assert_eq debug_assert_ne env eprint
  eprintln file format format_args include include_bytes include_str is_x86_feature_detected line matches module_path
  option_env panic print println stringify thread_local todo try unimplemented unreachable vec write writeln`,
);
