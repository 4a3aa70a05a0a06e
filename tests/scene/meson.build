foreach name : ['landing', 'layout', 'scene']
  tests += {'scene-' + name: {'sources': files('test-' + name + '.c', 'diagram.c')}}
endforeach
tests += {'scene-tidy': {'sources': files('test-tidy.c', 'diagram.c')}}
