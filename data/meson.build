subdir('icons')
install_data('catchflow.rng', install_dir: pkgdatadir)
install_subdir('examples', install_dir: pkgdatadir)
