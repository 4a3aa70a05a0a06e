foreach name : ['landing', 'layout', 'scene', 'tidy']
  tests += {'scene-' + name: {'sources': files('test-' + name + '.c', 'diagram.c')}}
endforeach
