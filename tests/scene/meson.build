foreach name : ['landing', 'layout', 'scene']
  tests += {'scene-' + name: {'sources': files('test-' + name + '.c', 'diagram.c')}}
endforeach
