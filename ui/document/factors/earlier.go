package factors

// Held is the earlier name of ByHand.
func (d *Document) Held() bool { return d.ByHand() }

// Stale is the earlier name of OutOfDate.
func (d *Document) Stale() bool { return d.OutOfDate() }
