pub fn run(
    _: crate::store::Home,
    _: Option<std::path::PathBuf>,
    _: Option<u64>,
) -> color_eyre::Result<()> {
    Ok(())
}
