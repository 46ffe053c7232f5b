package factors

// ApplyAfresh is Apply, after which a live suite is made anew instead of repaired, in the same undo step.
// Without kept rows it then has the size that generate gives.
func (d *Document) ApplyAfresh(e Edit) error {
	turn := d.Turn()
	err := d.Apply(e)
	if next := *d.Now(); err == nil && d.Turn() != turn {
		next.liveTask = startAfresh
		d.Amend(&next)
	}
	return err
}
