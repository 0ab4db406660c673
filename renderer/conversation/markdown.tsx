import { memo, type ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';

const PLUGINS = [remarkGfm];

function Link({ address, children }: { address: string | undefined; children: ReactNode }): ReactNode {
  if (!address) return children;
  return (
    <a href={address} title={address} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}

const COMPONENTS: Components = {
  a: ({ href, children }) => <Link address={href}>{children}</Link>,
  // Loading it would tell its host what the model chose to put in the address.
  img: ({ src, alt }) => <Link address={src}>[Image{alt && `: ${alt}`}]</Link>,
};

function webOnly(address: string): string | undefined {
  return /^https?:\/\//i.test(address) ? address : undefined;
}

/** A model's text. HTML in it shows as text. */
export const Markdown = memo(function Markdown({ text }: { text: string }): ReactNode {
  return (
    <div className="markdown">
      <ReactMarkdown remarkPlugins={PLUGINS} components={COMPONENTS} urlTransform={webOnly}>
        {text}
      </ReactMarkdown>
    </div>
  );
});
