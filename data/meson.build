subdir('icons')
install_data('catchflow.rng', install_dir: pkgdatadir)
