// Package bound proves that a suite cannot have fewer than some number of rows.
//
// Each bound carries its argument as data, and can put it in words. The package
// reads a coverage.Space and asks its rules, and changes neither. Where a suite
// would guide it, it builds its own. It counts its effort in work, so the same
// space always gets the same bound.
package bound
