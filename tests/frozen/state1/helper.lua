local n = 0
return {count = function() n += 1 return n end}
