//! Runs that are too long for CI. `cargo xtask check` has a step for each module.

use crumple_abi_tests::{TESTED, output, program};
use xtask::native::{ARM64_LINUX, Flavour, Library};
use xtask::shell;

mod valgrind {
    use super::*;

    #[test]
    fn no_c_test_touches_memory_that_is_not_its_own_or_loses_any() {
        let sources = [("tests/abi/c", "c"), ("tests/abi/cpp", "cpp")]
            .map(|(folder, extension)| shell::files(folder, extension).unwrap());
        for source in sources.concat() {
            let flags = "-q --error-exitcode=1 --leak-check=full --errors-for-leak-kinds=definite";
            let mut valgrind = shell::command("valgrind", flags);
            // Optimised Rust tests an absent option's contents before it tests whether it has any.
            valgrind.arg("--undef-value-errors=no");
            valgrind.env("CRUMPLE_EMULATED", "1");
            output(valgrind.arg(program(&TESTED, source).get_program()));
        }
    }
}

mod replay {
    use super::*;

    #[test]
    fn a_minute_of_every_system_hashes_alike_on_arm64() {
        let arm = Library::build(ARM64_LINUX, Flavour::Tested).unwrap();
        let [there, here] = [&arm, &TESTED]
            .map(|library| output(&mut program(library, "tests/abi/together/replay.c")));
        assert_eq!(there, here);
    }
}
