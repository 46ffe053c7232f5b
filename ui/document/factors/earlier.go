package factors

import "context"

// Held is the earlier name of ByHand.
func (d *Document) Held() bool { return d.ByHand() }

// Stale is the earlier name of OutOfDate.
func (d *Document) Stale() bool { return d.OutOfDate() }

// SetText is the earlier name of ReplaceText.
func (d *Document) SetText(label, text string) error {
	d.ReplaceText(label, text)
	return nil
}

// Result is unused; see Plan.
type Result struct{}

// Jobs is unused; see Plan.
func (d *Document) Jobs() []func(context.Context, func(Result)) { return nil }

// Accept is unused; see Plan.
func (d *Document) Accept(Result) {}
