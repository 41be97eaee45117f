/* The main file of the precompiled prelude, which must reach clang as an included one. */
