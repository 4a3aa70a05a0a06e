# Every build compiles the targets. Only that of build-aux/fuzz links them, with libFuzzer.
fuzz_targets = {
  'template': files('fuzz-template.c', '../expr/world.c'),
  'workflow': files('fuzz-workflow.c'),
}
fuzzing = '-fsanitize=fuzzer-no-link' in get_option('c_args')

foreach name, sources : fuzz_targets
  build_target('fuzz-' + name, sources,
    target_type: fuzzing ? 'executable' : 'static_library',
    include_directories: include_directories('..'),
    dependencies: core_dep,
    link_args: fuzzing ? '-fsanitize=fuzzer' : [],
  )
endforeach
