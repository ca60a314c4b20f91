//! Choosing the instruction set at run time.

use std::sync::LazyLock;

use fearless_simd::Level;
use thiserror::Error;

#[cfg(target_arch = "x86_64")]
use crate::simd::avx512::Avx512;

const VARIABLE: &str = "TONGA_BALLS_KERNEL";

#[derive(Clone, Debug, Error)]
pub enum KernelError {
    #[error("{VARIABLE} must be 'portable', 'avx2' or 'avx512', not {0:?}")]
    Unknown(String),
    #[error("{VARIABLE} asks for '{0}', which this processor lacks; the best that it has is '{1}'")]
    Lacking(String, &'static str),
}

/// An instruction set that this processor is known to have.
#[derive(Clone, Copy, Debug)]
pub struct Kernel {
    name: &'static str,
    /// The instructions for all code but the circuits. `fearless_simd` has no AVX-512 before Ice
    /// Lake, so there this is AVX2 even in the AVX-512 kernel.
    level: Level,
    #[cfg(target_arch = "x86_64")]
    pub(crate) avx512: Option<Avx512>,
}

impl Kernel {
    /// Every kernel that this processor can run, the best last.
    pub fn available() -> Vec<Self> {
        let portable = Self {
            name: "portable",
            level: Level::baseline(),
            #[cfg(target_arch = "x86_64")]
            avx512: None,
        };
        #[cfg(target_arch = "x86_64")]
        if let Some(level) = Level::new().as_avx2().map(Level::Avx2) {
            let (avx2, avx512) = (Self { name: "avx2", level, avx512: None }, Avx512::detect());
            let best = avx512.map(|_| Self { name: "avx512", level: Level::new(), avx512 });
            return [portable, avx2].into_iter().chain(best).collect();
        }
        vec![portable]
    }

    /// The kernel that the environment asked for when this was first called, or else the best.
    pub fn chosen() -> Result<Self, KernelError> {
        static CHOSEN: LazyLock<Result<Kernel, KernelError>> = LazyLock::new(|| {
            // Here the caller is attached to Python, so no fork can come while this is half done.
            crate::tonga::prepare();
            let wish = std::env::var_os(VARIABLE).unwrap_or_default();
            Kernel::among(&Kernel::available(), &wish.to_string_lossy())
        });
        CHOSEN.clone()
    }

    fn among(available: &[Self], wish: &str) -> Result<Self, KernelError> {
        let best = *available.last().expect("the portable kernel runs everywhere");
        let name = wish.trim().to_ascii_lowercase().replace(['-', '_'], "");
        match available.iter().find(|kernel| kernel.name == name) {
            Some(kernel) => Ok(*kernel),
            None if name.is_empty() => Ok(best),
            None if name == "avx2" || name == "avx512" => {
                Err(KernelError::Lacking(name, best.name))
            }
            None => Err(KernelError::Unknown(wish.chars().take(40).collect())),
        }
    }

    pub fn name(self) -> &'static str {
        self.name
    }

    pub fn level(self) -> Level {
        self.level
    }
}

/// Runs `$body` compiled for the kernel's instruction set, with `$simd` as its token. Only code
/// that is inlined into the body gets those instructions.
#[macro_export]
macro_rules! on_kernel {
    ($kernel:expr, $simd:ident => $body:expr) => {
        match $kernel.level() {
            #[cfg(target_arch = "x86_64")]
            fearless_simd::Level::Avx512($simd) => $crate::on_kernel!(@run $simd, $body),
            level => $crate::on_kernel!(@narrow level, $simd, $body),
        }
    };
    (@narrow $level:expr, $simd:ident, $body:expr) => {
        match $level {
            #[cfg(target_arch = "x86_64")]
            fearless_simd::Level::Avx2($simd) => $crate::on_kernel!(@run $simd, $body),
            // Spelled out, since the general dispatch would compile every circuit for SSE4.2 too.
            #[cfg(target_arch = "x86_64")]
            level => {
                let $simd = level.as_sse2().expect("SSE2 is the baseline of x86-64");
                $crate::on_kernel!(@run $simd, $body)
            }
            #[cfg(not(target_arch = "x86_64"))]
            level => fearless_simd::dispatch!(level, $simd => $body),
        }
    };
    (@run $simd:ident, $body:expr) => {
        fearless_simd::Simd::vectorize($simd, #[inline(always)] || $body)
    };
}

/// As [`on_kernel`], for a body that needs only a [`crate::simd::InstructionSet`].
macro_rules! on_circuits {
    ($kernel:expr, $simd:ident => $body:expr) => {
        match $kernel {
            #[cfg(target_arch = "x86_64")]
            $crate::Kernel { avx512: Some($simd), .. } => {
                $crate::simd::InstructionSet::vectorize($simd, #[inline(always)] || $body)
            }
            kernel => $crate::on_kernel!(@narrow kernel.level(), $simd, $body),
        }
    };
}

pub(crate) use on_circuits;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kernel_that_the_processor_lacks_is_refused() {
        let only_portable = &Kernel::available()[..1];
        let error = Kernel::among(only_portable, " AVX-512").unwrap_err().to_string();
        assert!(error.contains("'avx512', which this processor lacks"), "{error}");
        assert_eq!(Kernel::among(only_portable, "").unwrap().name(), "portable");
    }
}
