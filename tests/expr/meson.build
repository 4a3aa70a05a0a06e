foreach name : ['language', 'builtins', 'helpers', 'kinds', 'filter', 'limits', 'javascript']
  tests += {'expr-' + name: {'sources': files('test-' + name + '.c', 'world.c')}}
endforeach
