//! The memory of a process, from Linux's `/proc`.

/// The most memory that the process has held, in megabytes. `None` once it has ended.
pub fn peak_megabytes(pid: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    let kibibytes: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes * 1.024 / 1000.0)
}
