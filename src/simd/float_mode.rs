//! The thread's floating-point mode.

/// Holds the thread in IEEE 754's default mode, and gives the host's mode back when dropped.
///
/// Engines often set flush-to-zero, which would change the last bits of a result.
pub(crate) struct StandardFloats {
    host: Option<register::Bits>,
}

impl StandardFloats {
    #[inline]
    pub fn enter() -> Self {
        let mode = register::read();
        let host = (mode & register::CONTROL != register::STANDARD).then_some(mode);
        if host.is_some() {
            register::write(mode & !register::CONTROL | register::STANDARD);
        }
        Self { host }
    }
}

impl Drop for StandardFloats {
    #[inline]
    fn drop(&mut self) {
        if let Some(mode) = self.host {
            register::write(mode);
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod register {
    use std::arch::asm;

    pub type Bits = u32;
    /// MXCSR's flush-to-zero, rounding, exception masks and denormals-are-zero.
    pub const CONTROL: Bits = 0xFFC0;
    pub const STANDARD: Bits = 0x1F80;

    pub fn read() -> Bits {
        let mut mode: Bits = 0;
        // SAFETY: writes four bytes to a local.
        unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut mode, options(nostack, preserves_flags)) };
        mode
    }

    pub fn write(mode: Bits) {
        // SAFETY: sets the mode that Rust assumes, or the host's on the way back to the host.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &raw const mode, options(nostack)) };
    }
}

#[cfg(target_arch = "aarch64")]
mod register {
    use std::arch::asm;

    pub type Bits = u64;
    /// FPCR's default NaN, flush-to-zero, rounding, traps and alternate handling.
    pub const CONTROL: Bits = 0x03C0_9F07;
    pub const STANDARD: Bits = 0;

    pub fn read() -> Bits {
        let mode: Bits;
        // SAFETY: reads a register that user code may read.
        unsafe { asm!("mrs {}, fpcr", out(reg) mode, options(nostack, preserves_flags)) };
        mode
    }

    pub fn write(mode: Bits) {
        // SAFETY: sets the mode that Rust assumes, or the host's on the way back to the host.
        unsafe { asm!("msr fpcr, {}", in(reg) mode, options(nostack)) };
    }
}

/// Elsewhere the mode is left alone.
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
mod register {
    pub type Bits = u32;
    pub const CONTROL: Bits = u32::MAX;
    pub const STANDARD: Bits = 0;

    pub fn read() -> Bits {
        STANDARD
    }

    pub fn write(_: Bits) {}
}
