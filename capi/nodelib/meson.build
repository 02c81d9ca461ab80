foreach part : ['support', 'data', 'optimize', 'nn', 'solve', 'svm']
  subdir(part)
endforeach
