export const id=2774,ids=[2774],modules={72774:(function(u,t,o){o.r(t),o.d(t,{main:()=>d});var c=o(45692);const s=["entry"];async function d([a,n="",...i]){const l=a==="save"?await(0,c.Io)(s,n)!==-1&&n:await(0,c.P3)(s,n,i,{lookupOnly:a==="look"});console.log(`
key=${l||""}`)}})};
