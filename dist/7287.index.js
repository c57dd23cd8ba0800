export const id=7287,ids=[7287],modules={47287:((d,p,u)=>{u.r(p),u.d(p,{formatDiagnostic:()=>$});const a=140;function $({severity:r="error",message:e,position:t,source:s,help:n}){const[i,...c]=e.split(`
`),o=[`${r}: ${i}`];return t&&o.push(`  --> ${t.file}:${t.line}:${t.column}`,...f(t,s)),o.push(...c.map(l=>`  ${l}`)),n&&o.push(`  help: ${n.replaceAll(`
`,`
        `)}`),o.join(`
`)}function f({line:r,column:e},t){const s=(typeof t=="string"?t.split(`
`,r):t)?.[r-1];if(!s?.trim())return[];const n=e>a?e-a/2:0,i=s.slice(n,n+a).replace(new RegExp("\\p{Cc}","gu")," "),c=String(r).padStart(4);return[`${c} | ${i}`,`${" ".repeat(c.length)} | ${" ".repeat(e-1-n)}^`]}})};
