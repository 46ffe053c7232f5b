package acts

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"pairlab/model"
)

func isXML(text string) bool {
	text = strings.TrimSpace(text)
	for _, opening := range []string{"<?xml", "<!--", "<!DOCTYPE", "<System ", "<System>"} {
		if strings.HasPrefix(text, opening) {
			return strings.Contains(text, "<System") && strings.Contains(text, "<Parameter")
		}
	}
	return false
}

// placed is an element with the offset at which its start tag ends.
type placed[T any] struct {
	element T
	offset  int
}

// UnmarshalXML implements xml.Unmarshaler.
func (p *placed[T]) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	p.offset = int(d.InputOffset())
	return d.DecodeElement(&p.element, &start)
}

type xmlParameter struct {
	Name    string   `xml:"name,attr"`
	Type    string   `xml:"type,attr"`
	Values  []string `xml:"values>value"`
	Invalid []string `xml:"invalidValues>invalidValue"`
}

type xmlRelation struct {
	Strength   string         `xml:"Strength,attr"`
	Parameters []xmlParameter `xml:"Parameter"`
}

type xmlConstraint struct {
	Text string `xml:"text,attr"`
}

type xmlValues struct {
	Values []string `xml:"Value"`
}

type xmlSystem struct {
	Name        string                  `xml:"name,attr"`
	Parameters  []placed[xmlParameter]  `xml:"Parameters>Parameter"`
	Outputs     []placed[xmlParameter]  `xml:"OutputParameters>Parameter"`
	Relations   []placed[xmlRelation]   `xml:"Relations>Relation"`
	Constraints []placed[xmlConstraint] `xml:"Constraints>Constraint"`
	Tests       []placed[xmlValues]     `xml:"Testset>Testcase"`
	Header      xmlValues               `xml:"Header"`
}

func (s *system) readXML(text string) {
	decoder := xml.NewDecoder(strings.NewReader(text))
	// The text is decoded already, whatever its declaration says.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	var doc xmlSystem
	if err := decoder.Decode(&doc); err != nil {
		problem := err.Error()
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			problem = syntax.Msg
		}
		offset := int(decoder.InputOffset())
		s.fail(s.locator.Span(offset, offset), "this is not well-formed XML: "+problem,
			"fix it, or save the model from ACTS again")
		return
	}
	tag := func(end int) model.Span { return s.locator.Span(strings.LastIndexByte(text[:end], '<'), end) }
	kinds := map[string]string{"0": "int", "1": "enum", "2": "boolean", "3": "range"}
	s.name = doc.Name
	header := trimmed(doc.Header.Values)
	for _, p := range doc.Parameters {
		e := p.element
		s.addParameter(parameter{name: e.Name, values: trimmed(e.Values), invalid: trimmed(e.Invalid), at: tag(p.offset)},
			kinds[e.Type])
	}
	for _, p := range doc.Outputs {
		s.warn(tag(p.offset), "the output "+p.element.Name+" is left out", "it does not change which rows are needed")
	}
	for _, r := range doc.Relations {
		next := relation{strength: r.element.Strength, at: tag(r.offset)}
		for _, p := range r.element.Parameters {
			next.names = append(next.names, p.Name)
		}
		s.relations = append(s.relations, next)
	}
	for _, c := range doc.Constraints {
		s.constraints = append(s.constraints, constraint{text: c.element.Text, at: tag(c.offset)})
	}
	for _, test := range doc.Tests {
		s.addXMLTest(header, trimmed(test.element.Values), tag(test.offset))
	}
}

// addXMLTest drops the first cell of a header or test where that is the test's number.
func (s *system) addXMLTest(header, cells []string, at model.Span) {
	if s.tests == nil {
		if len(header) > 0 && header[0] == "" {
			header = header[1:]
		}
		if len(header) == 0 {
			for _, p := range s.parameters {
				header = append(header, p.name)
			}
		}
		s.tests = &model.Table{Header: header}
	}
	if len(cells) == len(s.tests.Header)+1 {
		cells = cells[1:]
	}
	s.addTest(cells, at)
}

func trimmed(texts []string) []string {
	for i, text := range texts {
		texts[i] = strings.TrimSpace(text)
	}
	return texts
}
