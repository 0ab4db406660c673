import { useEffect, useState } from 'react';
import type { Method, Params, Result } from '../../app/protocol/calls';
import { messageOf } from '../../app/refusal';
import { call } from './connection';

/** Neither field is there while the call is under way. */
export interface Answer<Value> {
  readonly value?: Value;
  readonly error?: string;
}

/** Calls the engine when the parameters or `revision` change, and never shows the answer to an older question. */
export function useAnswer<M extends Method>(method: M, params: Params<M>, revision: unknown = 0): Answer<Result<M>> {
  const question = JSON.stringify([params, revision]);
  const [last, setLast] = useState<{ question: string; answer: Answer<Result<M>> }>();
  useEffect(() => {
    let current = true;
    void call(method, JSON.parse(question)[0])
      .then(
        (value) => ({ value }),
        (error) => ({ error: messageOf(error) }),
      )
      .then((answer) => current && setLast({ question, answer }));
    return () => {
      current = false;
    };
  }, [method, question]);
  return last?.question === question ? last.answer : {};
}
