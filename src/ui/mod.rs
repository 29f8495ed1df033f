pub(crate) fn run(_: Option<std::path::PathBuf>) -> crate::refusal::Result<()> {
    Ok(())
}
