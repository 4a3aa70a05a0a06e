install_data('catchflow.bash',
  rename: 'catchflow',
  install_dir: get_option('datadir') / 'bash-completion' / 'completions',
)
install_data('catchflow.zsh',
  rename: '_catchflow',
  install_dir: get_option('datadir') / 'zsh' / 'site-functions',
)

if meson.can_run_host_binaries()
  manual = custom_target(
    input: 'catchflow.1.in',
    output: 'catchflow.1',
    command: [find_program('write-manual'), cli, '@INPUT@'],
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
endif
