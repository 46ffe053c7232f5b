package rules

// UseCharts gives a session the charts that it would otherwise get only after long work.
func (s *Session) UseCharts() {
	s.set.planCharts(0)
	s.chartSteps = mostChartSteps
}
