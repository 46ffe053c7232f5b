package picture

import (
	"bytes"
	"fmt"
	"time"
)

// Still is one frame of an animation, and how long it stays.
type Still struct {
	Frame string
	Stays time.Duration
}

// Animation draws frames as one SVG that loops. A viewer that does not animate shows the last.
func Animation(stills []Still, width, height int, dark bool) []byte {
	var total, start time.Duration
	for _, still := range stills {
		total += still.Stays
	}
	var rules, layers bytes.Buffer
	for i, still := range stills {
		from, to := 100*start.Seconds()/total.Seconds(), 100*(start+still.Stays).Seconds()/total.Seconds()
		start += still.Stays
		fmt.Fprintf(&rules, "#f%d{animation:f%[1]d %gs step-end infinite}"+
			"@keyframes f%[1]d{0%%{opacity:0}%.2[3]f%%{opacity:1}%.2f%%{opacity:0}}",
			i, total.Seconds(), from, to)
		fmt.Fprintf(&layers, `<g id="f%d">%s</g>`, i, SVG(still.Frame, width, height, dark))
	}
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d">`+
		`<style>@media (prefers-reduced-motion:no-preference){%s}</style>%s</svg>`+"\n",
		width*cellWidth+2*margin, height*cellHeight+2*margin, rules.Bytes(), layers.Bytes())
}
