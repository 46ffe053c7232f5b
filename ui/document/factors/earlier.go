package factors

// Stale is the earlier name of OutOfDate.
func (d *Document) Stale() bool { return d.OutOfDate() }
