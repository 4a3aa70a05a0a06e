foreach name : ['language', 'builtins', 'helpers', 'kinds', 'limits', 'javascript']
  tests += {'expr-' + name: {'sources': files('test-' + name + '.c', 'world.c')}}
endforeach
