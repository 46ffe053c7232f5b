package uml

import (
	"cmp"
	"slices"
	"strings"

	"pairlab/model"
	"pairlab/model/machine"
)

// splice replaces a stretch of the text.
type splice struct {
	extent
	text string
}

// rewriter gathers the splices that turn a diagram's text into that of an edited chart.
type rewriter struct {
	*Diagram
	edited  *machine.Chart
	splices []splice
	// renamed maps each old ID to its new one, or to "" if the state is gone.
	renamed map[string]string
}

// Rewrite gives the file's text with an edited copy of the chart in place of
// this one. Lines that say the same as before stay as they are; new ones go last.
func (d *Diagram) Rewrite(edited *machine.Chart) string {
	r := &rewriter{Diagram: d, edited: edited, renamed: map[string]string{}}
	r.states()
	r.transitions()
	r.comments()
	text := r.apply()

	// A state that only a deleted line mentioned needs a line of its own.
	block := d.Block
	block.End += len(text) - len(d.text)
	after, _ := Parse(text, block)
	r = &rewriter{Diagram: after}
	parents := map[string]string{}
	for _, n := range after.Chart.Nodes {
		parents[n.ID] = n.Parent
	}
	for _, n := range edited.Nodes {
		if parent, present := parents[n.ID]; !present || parent != n.Parent && n.Parent != "" {
			r.add(n.Parent, d.Dialect.declaration(n.ID))
		}
	}
	return r.apply()
}

func bySpan[T any](parts []T, span func(T) model.Span) map[model.Span]T {
	index := make(map[model.Span]T, len(parts))
	for _, part := range parts {
		index[span(part)] = part
	}
	return index
}

func (r *rewriter) states() {
	edited := bySpan(r.edited.Nodes, func(n machine.Node) model.Span { return n.Span })
	for _, n := range r.Chart.Nodes {
		r.renamed[n.ID] = edited[n.Span].ID
	}
	for _, m := range r.mentions {
		switch id, isState := r.renamed[m.text]; {
		case !isState || id == m.text:
		case id != "":
			r.splices = append(r.splices, splice{m.extent, id})
		case m.owns != extent{}:
			r.remove(m.owns)
		}
	}
}

func (r *rewriter) transitions() {
	edited := bySpan(r.edited.Arrows, func(a machine.Arrow) model.Span { return a.Span })
	for _, old := range r.Chart.Arrows {
		a, kept := edited[old.Span]
		syntax := r.arrows[old.Span]
		moved := kept && a.To != old.To && a.To != r.renamed[old.To]
		// Naming an outer state inside a block would draw it there.
		leavesBlock := moved && a.Scope != "" && a.To != machine.Terminal && r.edited.Node(a.To).Parent != a.Scope
		if leavesBlock || kept && old.Internal && (moved || !machine.IsInternalTransition(a.Label)) {
			kept = false
			r.add("", r.Dialect.arrow(a.From, a.To, a.Label))
		}
		if !kept {
			r.remove(extent{old.Span.Start, old.Span.End})
			continue
		}
		if moved {
			r.splices = append(r.splices, splice{syntax.head, a.To})
		}
		switch label := r.Dialect.Encode(a.Label); {
		case a.Label == old.Label:
		case old.Label == "" || a.Label == "":
			if label != "" {
				label = " : " + label
			}
			r.splices = append(r.splices, splice{extent{syntax.end, max(syntax.end, syntax.label.end)}, label})
		default:
			r.splices = append(r.splices, splice{syntax.label, label})
		}
	}
	for _, a := range r.edited.Arrows {
		if a.Span == (model.Span{}) {
			r.add("", r.Dialect.arrow(a.From, a.To, a.Label))
		}
	}
}

// remark is a comment that means something, and where it stands.
type remark struct {
	text string
	span model.Span
}

func (d Dialect) remarks(c *machine.Chart) []remark {
	var all []remark
	for _, e := range c.Events {
		all = append(all, remark{d.comment() + " event : " + d.Encode(e.Name), e.Span})
	}
	for _, decision := range c.Decisions {
		all = append(all, remark{d.Decision(decision), decision.Span})
	}
	return all
}

// Decision is the comment that decides a cell.
func (d Dialect) Decision(decision machine.Decision) string {
	decision.Event = d.Encode(decision.Event)
	return d.comment() + " " + Remark(decision)
}

func (r *rewriter) comments() {
	remarks := r.Dialect.remarks(r.edited)
	edited := bySpan(remarks, func(k remark) model.Span { return k.span })
	for _, old := range r.Dialect.remarks(r.Chart) {
		at := extent{old.span.Start, old.span.End}
		if now, kept := edited[old.span]; !kept {
			r.remove(at)
		} else if now.text != old.text {
			r.splices = append(r.splices, splice{at, now.text})
		}
	}
	for _, k := range remarks {
		if k.span == (model.Span{}) {
			r.add("", k.text)
		}
	}
}

// remove deletes a statement, and its lines if nothing else is on them.
func (r *rewriter) remove(e extent) {
	begin := lineStart(r.text, e.start)
	for rest := range lines(r.text, e.end, len(r.text)) {
		if rest.text == "" && begin+len(margin(r.text[begin:e.start])) == e.start {
			e = extent{begin, rest.next}
		}
		break
	}
	r.splices = append(r.splices, splice{e, ""})
}

// add puts a statement last in a composite state, or in the diagram.
func (r *rewriter) add(scope, statement string) {
	newline := "\n"
	if strings.Contains(r.text, "\r\n") {
		newline = "\r\n"
	}
	end, indent := r.End, r.indent
	if closer, inner := r.closers[scope]; inner {
		deeper := cmp.Or(strings.TrimPrefix(r.indent, quotation(r.indent)), "  ")
		end, indent = closer, margin(r.text[lineStart(r.text, closer):closer])+deeper
	}
	last := r.Start + len(strings.TrimRightFunc(r.text[r.Start:end], isMargin))
	for rest := range lines(r.text, last, end) {
		if strings.ContainsAny(r.text[rest.begin:rest.next], "\r\n") {
			r.splices = append(r.splices, splice{extent{rest.next, rest.next}, indent + statement + newline})
			return
		}
	}
	r.splices = append(r.splices, splice{extent{end, end}, newline + indent + statement})
}

// apply makes the splices. One that lies inside a deleted stretch is moot.
func (r *rewriter) apply() string {
	slices.SortStableFunc(r.splices, func(a, b splice) int {
		return cmp.Or(a.start-b.start, min(a.end-a.start, 1)-min(b.end-b.start, 1), b.end-a.end)
	})
	var out strings.Builder
	done := 0
	for _, s := range r.splices {
		if s.start >= done {
			out.WriteString(r.text[done:s.start])
			out.WriteString(s.text)
			done = s.end
		}
	}
	return out.String() + r.text[done:]
}
