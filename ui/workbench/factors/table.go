package factors

import (
	"slices"

	"pairlab/ui/workbench"
)

// The names of the views that others refer to.
const (
	factorsView     = "Factors"
	valuesView      = "Values"
	constraintsView = "Constraints"
	suiteView       = "Suite"
	pairsView       = "Pairs"
	overviewView    = "Overview"
	triplesView     = "Triples"
	auditView       = "Audit"
	balanceView     = "Balance"
	textsView       = "Texts"
)

// Panes implements workbench.Mode.
func (m *Mode) Panes() [workbench.PaneCount]workbench.Pane {
	return [...]workbench.Pane{
		{m.factorsView()},
		{m.valuesView()},
		{m.constraintsView()},
		{m.suiteView()},
		slices.Concat(
			workbench.Pane{m.pairsView(), m.overviewView(), m.triplesView(), m.auditView()},
			m.classViews(),
			workbench.Pane{m.balanceView(), m.textsView()},
			m.resultViews(),
		),
	}
}

// Keys implements workbench.Mode.
func (m *Mode) Keys() []workbench.Key {
	return slices.Concat(
		m.engineKeys(),
		m.whyKeys(),
		m.problemKeys(),
		m.fileKeys(),
		m.resultKeys(),
		m.classKeys(),
	)
}

// suiteKeys are the keys of the Suite pane.
func (m *Mode) suiteKeys() []workbench.Key {
	return slices.Concat(
		m.rowKeys(),
		m.rowResultKeys(),
	)
}

// observers run after each key and each job's result.
func (m *Mode) observers() []func() {
	return []func(){
		m.Actions.Observe,
		m.observeResults,
		m.observeClass,
		m.startJobs,
		m.tellRefusal,
		m.aimSpotlight,
		m.releaseOldFigures,
		m.measureBalance,
		m.survey,
		m.fillTemplate,
	}
}
