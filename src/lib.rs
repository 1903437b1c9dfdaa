//! A static analyser for HiveQL and Spark SQL.

#![allow(dead_code, unused_imports)]

mod semantic;
mod syntax;
mod text;
