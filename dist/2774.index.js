export const id=2774,ids=[2774],modules={72774:((m,t,o)=>{o.r(t),o.d(t,{main:()=>d});var s=o(45692);const a=["entry"];async function d([c,n="",...l]){const i=c==="save"?await(0,s.Io)(a,n)!==-1&&n:await(0,s.P3)(a,n,l,{lookupOnly:c==="look"});console.log(`
key=${i||""}`)}})};
