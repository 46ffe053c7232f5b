package junit

import (
	"encoding/xml"
	"fmt"
	"time"
)

// Suite is a named list of cases.
type Suite struct {
	Name  string
	Cases []Case
}

// Status is how a case ended.
type Status int

// The statuses. Errored is for a case that gave no verdict, as after a timeout.
const (
	Passed Status = iota
	Failed
	Errored
	Skipped
)

// Case is one test and its result.
type Case struct {
	Name    string
	Elapsed time.Duration
	Status  Status
	// Message says in a line why the case did not pass, and Detail at length.
	Message, Detail string
	Stdout, Stderr  string
}

type (
	xmlReport struct {
		XMLName xml.Name `xml:"testsuites"`
		xmlCounts
		Suites []xmlSuite `xml:"testsuite"`
	}
	xmlSuite struct {
		Name string `xml:"name,attr"`
		xmlCounts
		Skipped int       `xml:"skipped,attr"`
		Cases   []xmlCase `xml:"testcase"`
	}
	xmlCounts struct {
		Tests    int     `xml:"tests,attr"`
		Failures int     `xml:"failures,attr"`
		Errors   int     `xml:"errors,attr"`
		Time     seconds `xml:"time,attr"`
	}
	xmlCase struct {
		Name    string     `xml:"name,attr"`
		Class   string     `xml:"classname,attr"`
		Time    seconds    `xml:"time,attr"`
		Failure *xmlReason `xml:"failure"`
		Error   *xmlReason `xml:"error"`
		Skipped *xmlReason `xml:"skipped"`
		Stdout  string     `xml:"system-out,omitempty"`
		Stderr  string     `xml:"system-err,omitempty"`
	}
	xmlReason struct {
		Message string `xml:"message,attr,omitempty"`
		Detail  string `xml:",chardata"`
	}
	seconds time.Duration
)

// MarshalText implements encoding.TextMarshaler.
func (s seconds) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "%.3f", time.Duration(s).Seconds()), nil
}

// Marshal returns the suites as one XML document. Bytes that XML cannot hold become U+FFFD.
func Marshal(suites ...Suite) ([]byte, error) {
	var report xmlReport
	for _, suite := range suites {
		element := xmlSuite{Name: suite.Name}
		for _, c := range suite.Cases {
			element.add(c)
			report.count(c)
		}
		report.Suites = append(report.Suites, element)
	}
	body, err := xml.MarshalIndent(report, "", "  ")
	if err != nil {
		return nil, err
	}
	return fmt.Appendf(nil, "%s%s\n", xml.Header, body), nil
}

func (s *xmlSuite) add(c Case) {
	element := xmlCase{Name: c.Name, Class: s.Name, Time: seconds(c.Elapsed), Stdout: c.Stdout, Stderr: c.Stderr}
	reason := &xmlReason{c.Message, c.Detail}
	switch c.Status {
	case Failed:
		element.Failure = reason
	case Errored:
		element.Error = reason
	case Skipped:
		element.Skipped = reason
		s.Skipped++
	}
	s.count(c)
	s.Cases = append(s.Cases, element)
}

func (n *xmlCounts) count(c Case) {
	n.Tests++
	n.Time += seconds(c.Elapsed)
	switch c.Status {
	case Failed:
		n.Failures++
	case Errored:
		n.Errors++
	}
}
