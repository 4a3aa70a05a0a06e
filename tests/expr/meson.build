foreach name : ['language', 'builtins', 'helpers', 'kinds', 'filter', 'sql', 'limits', 'javascript']
  tests += {'expr-' + name: {'sources': files('test-' + name + '.c', 'world.c')}}
endforeach
